"""Pairs of measurements, and the verdict on each row."""

from statistics import median


class Row:
    def __init__(self, name, unit, *, least=None, most=None):
        self.name, self.unit, self.least, self.most, self.pairs = name, unit, least, most, []

    def measure(self, floor, work):
        """Whichever went first last time goes second."""
        if len(self.pairs) % 2:
            self.pairs.append((work(), floor())[::-1])
        else:
            self.pairs.append((floor(), work()))

    def report(self):
        """Prints the row, and says whether it meets its aim."""
        ratios = [work / floor for floor, work in self.pairs]
        ratio, (floors, works) = median(ratios), zip(*self.pairs, strict=True)
        met = (self.least or ratio) <= ratio <= (self.most or ratio)
        aim = f", aim {self.least or self.most}" if self.least or self.most else ""
        print(
            f"{self.name}: {median(works):.1f} against {median(floors):.1f} {self.unit}; "
            f"ratio {ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f}){aim}"
            f"{'' if met else ' MISSED'}",
            flush=True,
        )
        return met


def at_most(name, value, most, unit):
    print(f"{name}: {value:.0f} {unit}, aim {most}{'' if value <= most else ' MISSED'}", flush=True)
    return value <= most
