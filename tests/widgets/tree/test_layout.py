import random
from itertools import pairwise

import pytest

from kabal_widget.widgets.tree.layout import tidy_columns


def test_a_parent_stands_over_its_children_and_a_leaf_fits_above_a_wide_subtree():
    assert tidy_columns([-1, 0, 0, 2, 2, 2]) == [0.5, 0, 1, 0, 1, 2]


@pytest.mark.parametrize("reach", [2, 10, 100, 2000])
def test_the_nodes_of_a_row_are_a_column_apart_and_no_branches_cross(reach):
    generator, parents, depths = random.Random(reach), [-1], [0]
    for node in range(1, 2000):
        parents.append(generator.randrange(max(0, node - reach), node))
        depths.append(depths[parents[-1]] + 1)
    columns = tidy_columns(parents)
    for left, right in pairwise(sorted(range(2000), key=lambda n: (depths[n], columns[n]))):
        if depths[left] == depths[right]:
            assert columns[right] - columns[left] > 0.999
            assert columns[parents[right]] >= columns[parents[left]]


def test_a_very_deep_tree_needs_no_recursion():
    assert set(tidy_columns(range(-1, 100_000))) == {0}
