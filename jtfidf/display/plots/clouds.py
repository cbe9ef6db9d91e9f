"""Terms as a word cloud."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from jtfidf.core.errors import import_extra
from jtfidf.display.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_WORDS = 200


def cloud(terms: Mapping[str, float], ax: "Axes | None") -> "Axes":
    wordcloud = import_extra("wordcloud", "plot")
    ax = canvas.axes(ax, 8, 4.5)
    sizes = {canvas.drawable(term): score for term, score in terms.items() if score > 0}
    if sizes:
        picture = wordcloud.WordCloud(
            canvas.font_file(),
            1280,
            720,
            margin=14,
            prefer_horizontal=1,
            background_color="white",
            colormap="Dark2",
            random_state=0,
            max_font_size=110,
            max_words=_MOST_WORDS,
        )
        ax.imshow(picture.generate_from_frequencies(sizes).to_array())
        canvas.footnote(ax, [canvas.part_shown(len(picture.layout_), len(sizes), "terms")])
    else:
        canvas.say_nothing_found(ax)
    ax.set_axis_off()
    return ax
