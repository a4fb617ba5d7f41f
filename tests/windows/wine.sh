# Starts a display with a window manager, and Wine in $WINEPREFIX. They end with the script that sources this file.

exec {display}< <(exec Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -nocursor -noreset 2>/dev/null)
xvfb=$!
trap 'wineserver --kill || true; kill $xvfb' EXIT
read -r -u "$display" number
export DISPLAY=:$number
openbox >/dev/null 2>&1 &

library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -f $library ]]; then
    mkdir -p "$WINEPREFIX"
    wineboot --init
    # The tests name the project's files without a drive, so their temporary folders must be on the same one.
    for name in TEMP TMP; do
        wine reg add 'HKCU\Environment' /v $name /d 'Z:\tmp' /f
    done
    wineserver --wait
    [[ -f $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" tests/windows/process_prng.c
fi
# Or else Wine starts anew for each program.
wineserver --persistent
wineboot >/dev/null 2>&1
