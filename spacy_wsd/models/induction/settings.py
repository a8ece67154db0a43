"""The options of `context_clusterer`."""

from dataclasses import dataclass

from spacy_wsd.errors import InputError, check_choice, check_number, check_some

COUNTED = ("unigrams", "bigrams", "cooccurrences", "target_cooccurrences")
MEASURES = ("log_likelihood", "pmi", "dice", "chi_squared", "t_score", "fisher")
LINKAGES = ("average", "single", "complete")
MOST_SAMPLE = 10_000  # The linkages hold a similarity for every pair of sampled contexts.


@dataclass(frozen=True)
class ClusterSettings:
    features: list[str] | None = None
    scope: int = 50
    window: int = 3
    min_frequency: int = 2
    stop_words: bool | list[str] = True
    longer_than: int = 0
    association: str | None = None
    min_score: float | None = None
    max_rank: int | None = None
    order: int = 1
    weighting: str = "tfidf"
    svd: int | None = None
    similarity: str = "cosine"
    method: str = "average"
    clusters: int | str = "auto"
    max_clusters: int = 10
    sample: int = 2000
    min_count: int = 20
    seed: int = 0

    @property
    def counted(self) -> list[str]:
        return [feature for feature in self.features or () if feature in COUNTED]

    def __post_init__(self) -> None:
        if self.features is not None:
            check_some("features", self.features, [*COUNTED, "vectors", "encoder"])
        check_choice("association", self.association, [*MEASURES, None])
        check_choice("order", self.order, [1, 2])
        check_choice("weighting", self.weighting, ["binary", "frequency", "tfidf"])
        check_choice(
            "similarity", self.similarity, ["cosine", "jaccard", "dice", "overlap", "matching"]
        )
        check_choice("method", self.method, [*LINKAGES, "kmeans", "bisection"])
        if isinstance(self.clusters, str):
            check_choice("clusters", self.clusters, ["auto", "pk2", "pk3", "gap"])
        else:
            check_number("clusters", self.clusters, 1)
        lowest = {"scope": 1, "window": 2, "min_frequency": 1, "longer_than": 0, "max_rank": 1}
        for name, low in {**lowest, "svd": 1, "max_clusters": 1, "min_count": 1, "seed": 0}.items():
            if getattr(self, name) is not None or name not in ("max_rank", "svd"):
                check_number(name, getattr(self, name), low)
        check_number("sample", self.sample, 2, MOST_SAMPLE)
        if not isinstance(self.stop_words, bool | list):
            raise InputError("`stop_words` must be true, false or a list of words.")
        if self.method not in LINKAGES and self.similarity != "cosine":
            raise InputError(f"The method {self.method} needs `similarity` to be cosine.")
        if self.min_score is not None and self.association is None:
            raise InputError("`min_score` needs an `association` measure.")
