from regulars_service.domain.errors import DatabaseDown


class EmbedderDown(Exception):
    """No vector can be had now. The message never holds the text that was to be embedded."""


class UnusableModel(Exception):
    """The folder or repository does not hold a model that can run here."""


class VectorsDown(Exception):
    """Qdrant cannot be used now."""


OUTAGES = (DatabaseDown, EmbedderDown, VectorsDown)
