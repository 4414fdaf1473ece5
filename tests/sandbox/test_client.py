import os
import subprocess
import sys

import pytest

from clusterwright_sandbox.credentials import clean_env

# The boto3 session is made once in a process, so each case needs a process of its own.
WHO_AM_I = """
import sys
from clusterwright_sandbox.client import CloudControl
print(CloudControl(sys.argv[1]).aws("sts").get_caller_identity()["Account"])
"""


@pytest.mark.parametrize("variable", ["AWS_PROFILE", "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"])
def test_an_outsiders_client_ignores_the_users_aws_profiles(cloud, tmp_path, variable):
    broken = tmp_path / "broken"
    broken.write_text("not an ini file")
    env = clean_env() | {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        variable: str(broken),
    }
    run = subprocess.run([sys.executable, "-c", WHO_AM_I, cloud.url], env=env, capture_output=True, text=True)
    assert run.stdout.strip() == "123456789012", run.stderr
