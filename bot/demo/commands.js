  // Makes the message box take commands as Discord's does. page.py puts this inside simcord's
  // createCommandPicker, whose variables and functions it uses.
  const note = node("div", "demo-note");
  note.setAttribute("role", "alert");
  form.prepend(note);
  input.addEventListener("input", () => note.replaceChildren());

  const sameText = (one, other) => String(one).toLowerCase() === String(other).toLowerCase();
  const isCalled = (part, name) => sameText(part.name, name) || sameText(part.english, name);
  const takesAnyText = (option) => option.type === "string" && !option.autocomplete && !option.choices.length;

  /** The command that a line begins with, by its listed or its English name, and the rest of the line. */
  function findCommand(line) {
    for (const key of ["invocation", "english"]) {
      for (const entry of catalog.entries) {
        const name = `/${entry[key]} `;
        if (sameText(`${line} `.slice(0, name.length), name)) return { entry, rest: line.slice(name.length) };
      }
    }
    return {};
  }

  /** The text of each option, or else an error. Text before any name is the first option's. */
  function readOptions(entry, rest) {
    const command = `/${entry.invocation}`;
    const options = entry.options.map((option) => option.name).join(", ");
    if (rest && !options) return { error: `${command} takes no options.` };
    const texts = new Map();
    let current = null;
    for (const word of rest.match(/\S+/g) ?? []) {
      const [, name, value] = /^([\p{L}_-]+):(?!\/)(.*)$/u.exec(word) ?? [];
      // In a sheet, `ability Group: …` is no option, so only the first word may have capitals.
      const named = name && (!current || name === name.toLowerCase())
        && entry.options.find((option) => isCalled(option, name));
      if (named && !texts.has(named)) {
        texts.set(current = named, value);
      } else if (name && (!current || (value && !takesAnyText(current)))) {
        return { error: named ? `“${name}” is given twice.` : `${command} has no option “${name}”. It has: ${options}.` };
      } else {
        current ??= entry.options[0];
        texts.set(current, `${texts.get(current) ?? ""} ${word}`.trim());
      }
    }
    return { texts };
  }

  /** What picking this text from the option's list would give. simcord refuses whatever else is wrong. */
  function draftValue(option, text) {
    if (ENTITY_TYPES.has(option.type)) {
      const entity = lastSnapshot.viewers.find((user) => sameText(user.name, text.replace(/^@/, "")));
      return entity ? { raw: entity.id, entity } : { raw: text };
    }
    const choice = optionChoices(option).find((each) => isCalled(each, text) || sameText(each.value, text));
    if (!choice) return { raw: text };
    return { raw: option.type === "boolean" ? choice.value : String(choice.value) };
  }

  function runLine(line) {
    const { entry, rest } = findCommand(line);
    const command = line.replace(/ \S*:.*/, "");
    const { texts, error } = entry
      ? readOptions(entry, rest)
      : { error: `You have no command ${command}. Type / to see the list.` };
    note.textContent = error ?? "";
    if (error) return;
    select(entry);
    let unfinished = null;
    for (const [option, text] of texts) {
      drafts.add(option.name);
      if (text && option.type !== "attachment") drafts.value(option.name, draftValue(option, text));
      else unfinished ??= option;
    }
    drafts.focus(unfinished?.name ?? null);
    document.activeElement.blur();
    renderCompose({ focus: true });
    if (!unfinished) validateAndRun();
  }

  form.addEventListener("submit", (event) => {
    const line = input.value.trim().replace(/\s+/g, " ");
    if (draft || !line.startsWith("/")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (catalog) runLine(line);
  }, true);

  // Typing after a picked command turns it back into a line, which the key is added to.
  form.addEventListener("keydown", (event) => {
    const isTyping = event.key.length === 1 && event.target.matches(".command-chip");
    if (!isTyping || event.ctrlKey || event.metaKey) return;
    const values = Object.entries(draft.values);
    if (values.some(([, value]) => value.file)) return;
    exitCommand();
    input.value += `${values.map(([name, value]) => ` ${name}:${value.raw}`).join("")} `;
    input.dispatchEvent(new Event("input"));
  }, true);

  // An empty option has suggestions too.
  form.addEventListener("focus", ({ target }) => {
    const option = target.matches(".command-option-input") && optionsFor().find((each) => each.name === target.dataset.option);
    if (option?.autocomplete && !target.value) queryAutocomplete(option, "");
  }, true);

  // With the focus left in the option, its list would open again, and Enter would pick instead of send.
  const chooseAndStay = chooseValue;
  chooseValue = (option, value) => {
    document.activeElement.blur();
    chooseAndStay(option, value);
    if (!draft.focused) commandRow.querySelector(".command-chip").focus();
  };

  // The next command can be typed at once.
  const receiveOnly = receiveAction;
  receiveAction = (kind, ...answer) => {
    receiveOnly(kind, ...answer);
    if (kind === "run_command" && !draft) input.focus();
  };

  const matchListedNames = matchCommands;
  matchCommands = (entries, text) => {
    const names = entries.flatMap((entry) => (text ? [entry.invocation, entry.english] : [entry.invocation])
      .map((invocation) => ({ invocation, entry })));
    return [...new Set(matchListedNames(names, text).map(({ entry }) => entry))];
  };

