"""The words on a sheet that tell `/auto` how a creature fights."""

from combat.text import N_, Term


class Temper(Term):
    BULLY = N_("bully")  # goes for whoever is most hurt
    COWARD = N_("coward")  # flees when badly hurt
    BERSERK = N_("berserk")  # never heals, rests or keeps its distance
