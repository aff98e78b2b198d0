"""What can be checked of the Docker files with no Docker engine."""

import json
import re
import subprocess
import sys
import tomllib

import yaml
from django.core.management import get_commands, load_command_class

from operations.serving import processes
from tests import ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
PARTS = {name: service for name, service in SERVICES.items() if "build" in service}


def parsed(command):
    name, *arguments = command
    parser = load_command_class(get_commands()[name], name).create_parser("rally", name)
    return json.dumps([name, vars(parser.parse_args(arguments))], sort_keys=True)


def instruction(name):
    return re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[-1]


def test_compose_runs_the_commands_that_serve_runs_on_redis(settings):
    local = processes.whole_site(settings.RALLY_WEB_WORKERS)
    assert instruction("ENTRYPOINT") == '["rally"]'
    assert sorted(parsed(part["command"]) for part in PARTS.values()) == sorted(map(parsed, local))


def test_every_part_has_the_same_settings_and_data_folder():
    web = PARTS["web"]
    assert web["volumes"] == [f"data:{web['environment']['RALLY_DATA_DIR']}"]
    for part in PARTS.values():
        for key in ("environment", "env_file", "volumes", "restart"):
            assert part[key] == web[key]


def test_the_settings_are_real_and_lead_to_the_services(make_site):
    env = {
        name: re.sub(r"\$\{\w+:[-?](.*)\}", r"\1", value)
        for name, value in PARTS["web"]["environment"].items()
    }
    names = [name for name in env if name.startswith(("RALLY_", "REDIS_"))]
    assert set(env) - set(names) == {"DATABASE_URL", "PGPASSWORD"}
    image = dict(re.findall(r"(RALLY_\w+)=(\S+)", instruction("ENV")))
    assert image.items() <= env.items()

    site = make_site(**{name: env[name] for name in env if name != "RALLY_DATA_DIR"})
    script = (
        "import json; from django.conf import settings;"
        f"read = {{name: getattr(settings, name) for name in {[*names, 'DATABASES']}}};"
        "print(json.dumps(read, default=str))"
    )
    done = site.rally("shell", "--no-imports", "-v0", "-c", script)
    assert done.returncode == 0, done.stderr
    read = json.loads(done.stdout)
    assert [str(read[name]) for name in names] == [site.env[name] for name in names]
    database = read["DATABASES"]["default"]
    server = SERVICES[database["HOST"]]["environment"]
    assert (database["USER"], database["NAME"]) == (server["POSTGRES_USER"], server["POSTGRES_DB"])
    assert PARTS["web"]["environment"]["PGPASSWORD"] == server["POSTGRES_PASSWORD"]
    assert read["REDIS_URL"].startswith("redis://redis:")
    assert PARTS["web"]["ports"][0].endswith(f":{read['RALLY_PORT']}")
    assert PARTS["receiver"]["ports"][0].endswith(f":{read['RALLY_SMTP_PORT']}")


def test_the_image_is_given_what_the_wheel_needs_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {"pyproject.toml", "requirements.txt", project["project"]["readme"]}
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in lines
    allowed = {line[1:] for line in lines if line.startswith("!")}
    assert allowed == {*needed, *wheel["packages"], *wheel["force-include"]}


def test_the_images_health_check_follows_the_site(site):
    _, *arguments = json.loads(instruction("HEALTHCHECK").partition(" CMD ")[2])

    def healthy():
        done = subprocess.run([sys.executable, *arguments], env=site.env, capture_output=True)
        return done.returncode == 0

    assert healthy()
    site.stop()
    assert not healthy()
