"""What a screenshot shows, in any browser."""

import io
from collections import Counter

from PIL import Image


def luminance(colour):
    levels = (level / 255 for level in colour)
    red, green, blue = (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    """As WCAG defines it, from 1 to 21."""
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_red(colour):
    red, green, blue = colour
    return red > 80 and red > 2 * max(green, blue)


class Screenshot:
    """Taken at one pixel to a CSS pixel. A box is a DOMRect as a dictionary."""

    def __init__(self, png):
        self._image = Image.open(io.BytesIO(png)).convert("RGB")

    def colours(self, box, margin=0):
        left, top = box["x"] - margin, box["y"] - margin
        part = self._image.crop((left, top, left + box["width"] + 2 * margin, top + box["height"] + 2 * margin))
        return Counter({colour: count for count, colour in part.getcolors(part.width * part.height)})

    def share(self, box, is_wanted):
        colours = self.colours(box)
        return sum(count for colour, count in colours.items() if is_wanted(colour)) / colours.total()

    def ground(self, box):
        return self.colours(box).most_common(1)[0][0]

    def ink_and_ground(self, sign):
        """Of a solid sign, such as a suit's: the two commonest colours in its box, that at its middle first."""
        middle = self._image.getpixel((sign["x"] + sign["width"] / 2, sign["y"] + sign["height"] / 2))
        both = [colour for colour, _ in self.colours(sign).most_common(2)]
        return sorted(both, key=lambda colour: contrast(colour, middle))

    def across_left_edge(self, box, reach=4):
        """The colours met on the way in, half way down."""
        strip = {"x": box["x"] - reach, "y": box["y"] + box["height"] / 2, "width": 2 * reach, "height": 1}
        return list(self.colours(strip))
