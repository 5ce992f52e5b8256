from pathlib import Path

import pytest
from common import treebank


@pytest.fixture
def conllu(tmp_path: Path) -> Path:
    path = tmp_path / "talk.conllu"
    path.write_text(treebank(200), encoding="utf-8")
    return path
