import re
import signal
import subprocess
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


def test_the_command_serves_the_app_until_ctrl_c(command, root, tmp_path):
    arguments = [command, "app", "--no-open", "--port=0"]
    browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            files = re.findall(r'(?:src|href)="(.+?)"', browser.open(address).read().decode())
            assert files
            for file in [*files, "host/index.js"]:
                served = browser.open(urljoin(address, file)).read()
                assert served == (root / "web" / file).read_bytes()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 130
