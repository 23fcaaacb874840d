from tests.reference import PAGE, reference


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run `python -m tests.reference`"
