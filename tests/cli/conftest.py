import pytest


@pytest.fixture
def clinic(api):
    """The workspace, with one published agent."""
    api.publish()
    return api


@pytest.fixture
def save(tmp_path):
    def save(content, name="crm.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
