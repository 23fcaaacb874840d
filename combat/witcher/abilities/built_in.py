"""Generic signs, spells, potions, oils and bombs, made for this project. A sheet names one to have it."""

from combat.sheets.abilities.built_in import lines_by_name

BUILT_INS = lines_by_name("""
    spell Fire sign: cost 1-7, cone 2m, dodge, 1d6 fire per STA, torso, burning 50%
    spell Force sign: cost 1-7, cone 2m, dodge, air, staggered, push 1m per 2 STA, prone 25%
    spell Shield sign: cost 1-7, self, effect Shield sign (absorbs 5 per STA) 10 rounds
    spell Trap sign: cost 1-7, zone 3m 5 rounds, others, effect Trap sign (REF -1 per 2 STA, SPD -1 per 2 STA)
    spell Calm sign: cost 1-7, 1 target, range 8m, mind-affecting, resist magic, stunned (ends on stun save)
    spell Flame dart: cost 4, 1 target, range 10m, dodge, 3d6 fire
    spell Frost bonds: cost 3, 1 target, range 8m, dodge, water, frozen 3 rounds
    spell Stone hail: cost 7, 3 targets, range 12m, dodge, 4d6 earth
    spell Mend: cost 5, upkeep 2, 1 target, range 2m, effect Mend (each turn 3 healing)
    spell Gale: cost 5, line 10m, dodge, air, 2d6 bludgeoning, push 3m
    spell Mire: cost 4, range 12m, zone 2m 5 rounds, difficult ground, earth, effect Mire (defence -1)
    spell Slumber: cost 6, 1 target, range 8m, mind-affecting, resist magic, asleep 1 minute
    item Healing draught: uses 2, self, toxicity 50, effect Healing draught (each turn 3 healing) 20 rounds
    item Fury draught: uses 1, self, toxicity 75, effect Fury draught (damage +3) 15 rounds
    item Reflex draught: uses 1, self, toxicity 75, effect Reflex draught (REF +2, Init +3) 10 rounds
    item Antidote: uses 2, ends poisoned
    item Styptic: uses 2, ends bleeding
    item Necrophage oil: uses 2, self, effect Necrophage oil (damage +5 against necrophage) 30 minutes
    item Specter oil: uses 2, self, effect Specter oil (damage +5 against specter) 30 minutes
    item Ogroid oil: uses 2, self, effect Ogroid oil (damage +5 against ogroid) 30 minutes
    item Shrapnel bomb: uses 1, range 24m, burst 4m, Athletics, dodge, 5d6 every location
    item Fire bomb: uses 1, range 24m, burst 2m, Athletics, dodge, 3d6 fire every location, burning 75%
    item Flash bomb: uses 1, range 24m, burst 4m, Athletics, dodge, blinded 2 rounds
    item Gas bomb: uses 1, range 24m, zone 2m 3 rounds, poison, Endurance DC 16, poisoned
""")
