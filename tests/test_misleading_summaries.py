"""A summary does not leave out what turns a sentence around. The texts are model-written."""

import pytest

import jtfidf
from jtfidf.analysis.outline import outline


def summaries(text, **options):
    return [str(jtfidf.summarize(text, sentences=count, **options)) for count in (2, 3, 4)]


@pytest.mark.parametrize(
    "belief", ["と考える人も少なくありません", "と思われがちです", "というイメージがあります"]
)
def test_a_misconception_comes_with_its_rebuttal(belief):
    text = f"冷凍野菜は栄養が乏しい{belief}。しかし、旬の成分が保たれています。店は駅前です。朝から開きます。棚は奥です。"
    for summary in summaries(text, query="冷凍野菜"):
        assert "乏しい" in summary
        assert "保たれています" in summary
