"""The text that a teacher answers."""

from pathlib import Path

from spacy_wsd.training.data import unlabelled


def test_a_paragraph_with_a_run_of_a_development_text_is_left_out(labelling_project):
    (folder := Path("assets/english-training/oanc/written/news")).mkdir(parents=True)
    paragraphs = ["So THE QUICK brown fox jumps over the lazy cat.", "A slow fox sleeps."]
    (folder / "a.txt").write_text("\n\n".join(paragraphs))
    lessons = unlabelled.english_lessons(Path("assets"), ["oanc"])
    assert [(lesson.text, lesson.marks) for lesson in lessons] == [(paragraphs[1], [])]


def test_europarl_is_read_by_language_with_its_apostrophes_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(unlabelled, "corpus_folder", lambda _: tmp_path)
    (tmp_path / "italian").mkdir()
    (tmp_path / "italian/ep.it").write_text("Paesi dell ' Unione .\n" * 16)
    assert unlabelled.europarl_lessons("ca") == []
    assert len(unlabelled.europarl_lessons("it")) == 2
    (lesson,) = unlabelled.europarl_lessons("it", share=0.5)
    assert lesson.text.startswith("Paesi dell'Unione . Paesi")
