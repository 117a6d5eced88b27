# shellcheck shell=sh
# Debian's /etc/profile resets PATH in a login shell.
case ":$PATH:" in
*:/opt/python/bin:*) ;;
*) export PATH="$HOME/.local/bin:/opt/tfmatrix/bin:/opt/python/bin:$PATH:/usr/local/cuda/bin:/usr/local/nvidia/bin" ;;
esac

# The usual prompt says "I have no name!" to a --user that /etc/passwd lacks.
[ -z "${PS1-}" ] || PS1='tf:\w\$ '
