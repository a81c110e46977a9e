from kgterms.exports.regions import group_clusters
from kgterms.tables import CLUSTERS
from tests.exports.samples import frame, links


def test_linked_clusters_share_a_region():
    clusters = frame(CLUSTERS, [(term, "label", term) for term in range(6)])
    ties = [(0, 2, 0.9), (2, 4, 0.9), (1, 3, 0.9), (3, 5, 0.9), (0, 1, 0.1)]
    region = group_clusters(clusters, links([(*tie, {}) for tie in ties]))
    assert region[0] == region[2] == region[4] != region[1] == region[3] == region[5]


def test_clusters_without_links_get_a_region_too():
    region = group_clusters(frame(CLUSTERS, [(term, "label", term) for term in range(9)]), links([]))
    assert (sorted(region), set(region.values())) == (list(range(9)), {0, 1, 2})
