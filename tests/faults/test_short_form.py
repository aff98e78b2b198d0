from tests.faults import harness


def test_a_production_site_loses_nothing_to_one_of_every_fault(
    start_site, postgres_env, postgres_server, redis_server, mail_sink
):
    site = start_site(**postgres_env, **harness.environment(mail_sink, rounds=2))
    servers = {"postgres": postgres_server, "broker": redis_server}
    found = harness.run(site, mail_sink, games=3, seed="short", every=2, **servers)
    assert found.problems == []


def test_an_embedded_site_loses_nothing_to_being_killed(start_site, mail_sink):
    site = start_site(**harness.environment(mail_sink, rounds=2))
    found = harness.run(site, mail_sink, games=2, seed="short", every=4)
    assert found.problems == []
