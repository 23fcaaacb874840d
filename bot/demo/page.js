
// The demo keeps the newest card in view, and takes the side of whoever that card pings.
{
  const timeline = document.getElementById("channel-timeline");
  const cards = document.getElementById("channel-message-list");
  const sides = document.getElementById("viewer-picker");
  const app = document.getElementById("preview-app");
  const newer = document.getElementById("history-newer");  // shown while a visitor reads earlier messages
  let following = true;
  let lastShown = "";
  let lastPing = "";

  function followThePing() {
    const card = [...cards.querySelectorAll(".channel-message:not(:has(.message-ephemeral-note))")].at(-1);
    if (!card || !newer.hidden) return;
    const names = [...card.querySelectorAll(".message-content .mention")].map((name) => name.textContent);
    const ping = `${card.dataset.messageId} ${names}`;
    // Once for each ping, so that a visitor can switch back.
    if (ping === lastPing) return;
    lastPing = ping;
    const pinged = [...sides.options].filter((side) => names.includes(`@${side.textContent}`));
    if (pinged.length === 1 && !pinged[0].selected) {
      sides.value = pinged[0].value;
      sides.dispatchEvent(new Event("change"));
    }
  }

  // The answer to an action is at the end of the channel. `state` and `dispatch` are simcord's.
  function leaveEarlierMessages() {
    const acted = ["click", "select", "modal_submit", "run_command", "send_message"].includes(state.lastActionKind);
    if (acted && !newer.hidden && !state.modalHandle) dispatch("history", { direction: "latest" });
  }

  function stayAtTheEnd() {
    if (following) timeline.scrollTop = timeline.scrollHeight;
  }

  function followWhatIsNew() {
    const newest = cards.lastElementChild;
    const parts = [...(newest?.querySelectorAll(".message-content, .embed-card, .component-button") ?? [])];
    const shown = `${newest?.dataset.messageId} ${parts.map((part) => part.textContent)}`;
    if (shown !== lastShown && newer.hidden) following = true;
    lastShown = shown;
    stayAtTheEnd();
  }

  new MutationObserver(followWhatIsNew).observe(cards, { childList: true, subtree: true });
  const resizes = new ResizeObserver(stayAtTheEnd);
  resizes.observe(cards);
  resizes.observe(timeline);
  timeline.addEventListener("scroll", stayAtTheEnd);
  // A visitor may scroll away, until there is something new.
  for (const input of ["wheel", "touchmove", "mousedown", "keydown"]) {
    document.addEventListener(input, () => { following = false; }, { capture: true, passive: true });
  }

  new MutationObserver(() => {
    if (app.getAttribute("aria-busy") !== "false") return;
    leaveEarlierMessages();
    followThePing();
  }).observe(app, { attributeFilter: ["aria-busy"] });

  // For the rule in page.css that keeps a picture's place.
  cards.addEventListener("load", ({ target }) => {
    if (!target.matches("img.embed-image")) return;
    target.closest(".channel-message").style.setProperty("--picture-height", `${target.getBoundingClientRect().height}px`);
  }, true);
}
