import pytest

from tests.classroom.school import School


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path)
    yield school
    errors = [error for page in school.pages for error in page.errors]
    school.close()
    assert not errors
