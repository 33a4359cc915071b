from service.embedded.machine import logs
from service.embedded.supervisor import next_delay


def test_a_part_that_keeps_dying_waits_ever_longer_up_to_a_bound():
    delays = [0.0]
    for _ in range(8):
        delays.append(next_delay(delays[-1], lived_seconds=1))
    assert delays[1:] == [0.25, 0.5, 1, 2, 4, 8, 15, 15]


def test_a_part_that_ran_steadily_is_restarted_at_once():
    assert next_delay(15, lived_seconds=3600) == 0.25


def test_a_full_log_is_set_aside_while_its_writer_goes_on(tmp_path):
    path = tmp_path / "api.log"
    with logs.open_log(path) as writer:
        for line in (b"0123456789", b"abcdefghij", b"next"):
            writer.write(line)
            writer.flush()
            logs.trim(path, limit_bytes=15)
    assert path.read_bytes() == b"next"
    assert (tmp_path / "api.log.1").read_bytes() == b"56789abcdefghij"
