import os

import pytest

from shutbox.durable import replacing


def test_the_new_text_is_synced_before_it_takes_the_old_ones_place(tmp_path, monkeypatch):
    path, at_each_sync = tmp_path / "note", []
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", lambda _: at_each_sync.append(path.read_text()))
    with replacing(path, "new") as draft:
        assert draft.stat().st_mode & 0o777 == 0o600
    assert at_each_sync == ["old", "new"]  # the draft, and then the folder
    assert list(tmp_path.iterdir()) == [path]


def test_a_draft_that_is_refused_changes_nothing(tmp_path):
    path = tmp_path / "note"
    path.write_text("old")
    with pytest.raises(ValueError, match="refused"), replacing(path, "new"):
        raise ValueError("refused")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_draft_left_by_a_power_cut_is_no_obstacle(tmp_path):
    (tmp_path / ".note.draft").write_text("half of an earlier text")
    with replacing(tmp_path / "note", "new"):
        pass
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("note", "new")]
