# shellcheck shell=sh
# Apptainer and SingularityCE read this before every command. They mount the host's home and pass on its variables, so
# this keeps both from replacing what is locked. Docker and Podman never read it.
#
# At this point only the image's variables and those from --env are set. The engine has put the host's aside, in
# __exported_env__. Afterwards it restores each that is not set, and removes each of them that is empty.
tfmatrix_ignored='PYTHON(PATH|HOME|STARTUP|NOUSERSITE|EXECUTABLE|PLATLIBDIR)|PIP_(TARGET|PREFIX|REQUIRE_VIRTUALENV)'
tfmatrix_ignored="$tfmatrix_ignored|VIRTUAL_ENV|CONDA_PREFIX|JUPYTER_PATH|LD_PRELOAD|BASH_ENV|CUDA_HOME|CC|CXX"
for tfmatrix_name in $(printf '%s\n' "${__exported_env__-}" | cut -d = -f 1 | grep -xE "$tfmatrix_ignored"); do
    eval "export $tfmatrix_name=\"\${$tfmatrix_name-}\""
done

# Prints the host's value of a variable.
tfmatrix_host() {
    printf '%s\n' "${__exported_env__-}" | sed -n "s/^$1=//p"
}

tfmatrix_home=${TFMATRIX_HOME:-$(tfmatrix_host TFMATRIX_HOME)}
# The engine's own shell finds no folder writable, so a program is asked.
if [ -n "$tfmatrix_home" ] && mkdir -p "$tfmatrix_home" 2>/dev/null && /usr/bin/test -w "$tfmatrix_home"; then
    tfmatrix_data=$tfmatrix_home/data tfmatrix_cache=$tfmatrix_home/cache
else
    tfmatrix_data=$HOME/.local/share/tfmatrix tfmatrix_cache=$HOME/.cache/tfmatrix
fi

# Each image has its own folder in place of ~/.local, which pip installs into.
if [ -z "${PYTHONUSERBASE-}" ]; then
    PYTHONUSERBASE=$tfmatrix_data/site/$(sha256sum /opt/tfmatrix/image.json | cut -c 1-12)
fi
export PYTHONUSERBASE PATH="/opt/tfmatrix/apptainer/bin:$PYTHONUSERBASE/bin:${PATH#/home/user/.local/bin:}"
export JUPYTER_CONFIG_DIR="${JUPYTER_CONFIG_DIR:-$PYTHONUSERBASE/etc/jupyter}" \
    JUPYTER_DATA_DIR="${JUPYTER_DATA_DIR:-$PYTHONUSERBASE/share/jupyter}" \
    IPYTHONDIR="${IPYTHONDIR:-$PYTHONUSERBASE/ipython}"

if [ -d /usr/local/cuda ]; then
    # --nv also brings the host's libGL and its kin, which may need a newer glibc. Where the image has the same library,
    # its folder comes first. Apptainer 1.5 does that by itself only for an image with no LD_LIBRARY_PATH.
    tfmatrix_own=$(/sbin/ldconfig -p | while read -r name rest; do
        case $name in libcuda* | libnv*) continue ;; esac
        [ ! -e "/.singularity.d/libs/$name" ] || dirname "${rest##* }"
    done | sort -u | tr '\n' :)
    case ${LD_LIBRARY_PATH-} in
    */.singularity.d/libs) LD_LIBRARY_PATH=${LD_LIBRARY_PATH%/.singularity.d/libs}$tfmatrix_own/.singularity.d/libs ;;
    esac
    # The entry point warns of an unreliable GPU, but `exec` and `shell` skip it.
    export TFMATRIX_WARN_ON_IMPORT=1
    # The image's own folder is read-only.
    if [ "${CUDA_CACHE_PATH-}" = /var/cache/cuda ] && ! mountpoint -q /var/cache/cuda; then
        CUDA_CACHE_PATH=$(tfmatrix_host CUDA_CACHE_PATH)
        export CUDA_CACHE_PATH="${CUDA_CACHE_PATH:-$tfmatrix_cache/volumes/tfmatrix-jit-cache}"
        mkdir -p "$CUDA_CACHE_PATH" 2>/dev/null || true
    fi
fi
unset -f tfmatrix_host
unset tfmatrix_own tfmatrix_ignored tfmatrix_name tfmatrix_home tfmatrix_data tfmatrix_cache
