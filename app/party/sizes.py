"""How large a heat's tables are. `groups` counts the devices that hold one, two and three guests."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.choices import MIN_SEATS


def can_seat(groups: Counter[int], free: Sequence[int]) -> bool:
    """Whether no group need be parted, given that there are as many free seats as guests."""
    if sum(seats // 3 for seats in free) < groups[3]:
        return False
    # Pairs cannot use a table's odd seat. One three makes an odd table even, and two keep it so.
    odd = sum(seats % 2 for seats in free)
    evened = min(groups[3], sum(seats % 2 for seats in free if seats >= 3))
    in_twos = sum((seats - 3 * (seats % 2)) // 6 for seats in free if seats >= 3)
    spare = groups[3] - evened
    return odd - evened + max(spare % 2, spare - 2 * in_twos) <= groups[1]


def _sharings(guests: int, tables: int, least: int, most: int) -> Iterator[list[int]]:
    """Each way to fill so many tables, with the fewest of the largest size first."""
    if least == most:
        yield from [[most] * tables] if guests == most * tables else []
        return
    for largest in range(max(0, guests - tables * (most - 1)), tables + 1):
        if guests - largest * most >= (tables - largest) * least:
            for rest in _sharings(guests - largest * most, tables - largest, least, most - 1):
                yield [most] * largest + rest


def table_sizes(groups: Counter[int], table_size: int) -> list[int]:
    """As few tables as will hold everyone, and then as even as the groups allow. The largest come first."""
    guests = sum(size * count for size, count in groups.items())
    if (table_size, groups[1], groups[2]) == (3, 1, 0):  # the one without a group cannot play alone
        return [4] + [3] * (groups[3] - 1)
    return next(
        sizes
        for tables in range(-(-guests // table_size), guests)
        if tables * (table_size // 3) >= groups[3]
        for spread in range(4)  # a wider gap could be narrowed by moving any group
        for least in range(table_size - spread, MIN_SEATS - 1, -1)
        if least * tables <= guests <= (least + spread) * tables
        for sizes in _sharings(guests, tables, least, least + spread)
        if can_seat(groups, sizes)
    )
