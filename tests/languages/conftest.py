from tests.app.conftest import site  # noqa: F401
from tests.languages.folders import add_language  # noqa: F401
