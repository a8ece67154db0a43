import numpy as np
import pytest
from nltk.metrics import BigramAssocMeasures as nltk
from scipy.stats import fisher_exact

from spacy_wsd.features.association import association


@pytest.mark.parametrize(
    ("measure", "reference"),
    [
        ("log_likelihood", nltk.likelihood_ratio),
        ("pmi", nltk.pmi),
        ("dice", nltk.dice),
        ("chi_squared", nltk.chi_sq),
        ("t_score", nltk.student_t),
        ("fisher", lambda *_: -np.log10(fisher_exact([[8, 12], [22, 458]], "greater")[1])),
    ],
)
def test_measures_agree_with_other_libraries(measure, reference):
    (score,) = association(measure, *np.array([[8], [20], [30]]), 500)
    expected = reference(8, (20, 30), 500)
    assert score == pytest.approx(expected, rel=1e-4)
