"""PyAudio is built when it can be, and the game starts without it when it cannot."""

HEADERS = "the PortAudio headers"


def test_missing_headers_cost_one_line_and_no_second_build(machine):
    machine.lacking = {HEADERS}
    assert machine.start() == ["venv", "game", "pyaudio"]
    assert machine.start() == []
    [line] = machine.said
    assert line.endswith("sudo apt-get install portaudio19-dev")


def test_it_is_built_once_the_headers_appear(machine):
    machine.lacking = {HEADERS}
    machine.start()
    machine.lacking.clear()
    assert machine.start() == ["pyaudio"]
    assert machine.start() == []
    assert machine.said == []


def test_the_advice_names_only_what_is_still_lacking(machine):
    machine.lacking = {HEADERS, "a C compiler"}
    machine.start()
    assert machine.said[-1].endswith("install gcc libc6-dev portaudio19-dev")
    machine.lacking = {"a C compiler"}
    machine.start()
    assert machine.said[-1].endswith("install gcc libc6-dev")


def test_an_unexplained_failure_is_retried_when_its_log_is_deleted(machine):
    machine.failures["pyaudio"] = "internal compiler error"
    machine.start()
    machine.failures.clear()
    log = machine.environment.records / "pyaudio.log"
    assert "internal compiler error" in log.read_text()
    assert machine.start() == []
    assert str(log) in machine.said[0]
    log.unlink()
    assert machine.start() == ["pyaudio"]
