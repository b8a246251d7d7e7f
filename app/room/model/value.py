from msgspec import Struct

Groups = tuple[tuple[str, ...], ...]  # of member ids


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. A field that this release does not know is noticed, and never dropped."""
