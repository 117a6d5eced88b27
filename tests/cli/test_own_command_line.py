import subprocess
import sys

SHOW = """from builder.cli.own_command_line import hide_values
import sys
hide_values()
print(*open("/proc/self/cmdline").read().split("\\0")[3:-1])
print(*sys.argv[1:])
"""


def test_other_users_see_no_value_and_the_program_sees_all():
    given = "run -e A=12 -eB=3 --env C=4 --env=D=5=6 -e E --pip=x==1 -- F=7 G=8 make H=9"
    shown = "run -e A=** -eB=* --env C=* --env=D=*** -e E --pip=x==1 -- F=* G=* make H=9"
    assert subprocess.check_output([sys.executable, "-c", SHOW, *given.split()], text=True) == f"{shown}\n{given}\n"
