# shellcheck shell=bash
# Each version is built beside the one that runs, and takes over only if it then starts.

STEADY_SECONDS=3

build_release() {
    local extras=gpiod
    # Set-up by phone may turn either of the other two services on.
    [[ $web$setup == nono ]] || extras+=,web
    [[ $venue$setup == nono ]] || extras+=,venue
    step "Building shutbox[$extras], which takes a few minutes on a Pi Zero"
    mkdir -p "$PREFIX/releases"
    release=$(mktemp -d "$PREFIX/releases/$(date +%Y%m%d)-XXXX")
    chmod 755 "$release"
    # The system's packages show through: pip, Pillow, cbor2, and lgpio or RPi.GPIO if there.
    python3 -m venv --without-pip --system-site-packages "$release"
    # Built from a copy, so that root leaves no files in the owner's folder.
    mkdir "$release/source"
    tar -c -C "$SOURCE" --exclude=__pycache__ --exclude='*.egg-info' \
        pyproject.toml README.md LICENSE firmware systemd mosquitto |
        tar -x -C "$release/source" --no-same-owner --no-same-permissions
    # A copy from Windows may have CRLF line ends, and no file marked as a program.
    find "$release"/source/{systemd,mosquitto} -type f -exec sed -i 's/\r$//' {} +
    chmod +x "$release/source/systemd/install.sh"
    chmod -R u=rwX,go=rX "$release/source"
    "$release/bin/python" -I -m pip install --quiet --prefer-binary --disable-pip-version-check \
        "$release/source[$extras]" </dev/null ||
        fail "pip failed; check the network, the clock and the free space, then run it again"
    mv "$release"/source/{systemd,mosquitto} "$release/"
    rm -rf "$release/source"
}

switch_to_release() {
    step "Starting it"
    had_web=$(is_enabled shutbox-web) had_venue=$(is_enabled shutbox-venue)
    had_setup=$(is_enabled shutbox-setup)
    sync -f "$release"
    stage=stopped data_copy=$PREFIX/data-before-${release##*/}
    stop_services
    # The new version may convert the scores to a form that the old one can't read.
    [[ ! $previous || ! -d $DATA ]] || cp -a "$DATA/." "$data_copy"
    stage=switched
    activate "$release" "$web" "$venue" "$setup"
    open_devices
    check_starts shutbox
    [[ $web == no ]] || check_starts shutbox-web
    [[ $venue == no || ! ${fact[broker]} || ${fact[problem]} ]] || check_starts shutbox-venue
    [[ $setup == no ]] || check_starts shutbox-setup
    systemctl try-restart "${HOST_UNITS[@]}" 2>/dev/null || true
    stage=installed
    rm -rf "$data_copy"
    find "$PREFIX/releases" -mindepth 1 -maxdepth 1 ! -samefile "$release" -exec rm -rf {} +
    sync
}

# The arguments are a release, then yes or no for the web, the venue and the set-up services.
activate() {
    ln -sfn "$1" "$CURRENT.new"
    mv -T "$CURRENT.new" "$CURRENT"
    local -A verb=([yes]=enable [no]=disable)
    [[ $4 == yes ]] || rm -f "$WANTED/shutbox-setup.service" # version 1.0 has no such unit
    place_system_files "$1"
    systemctl -q --no-reload enable shutbox
    systemctl -q --no-reload "${verb[$2]}" shutbox-web
    systemctl -q --no-reload "${verb[$3]}" shutbox-venue
    [[ $4 == no ]] || systemctl -q --no-reload enable shutbox-setup
}

check_starts() {
    # The game runs on its last good settings, but the web pages would refuse bad ones.
    [[ $1 != shutbox-web || ! ${fact[problem]} ]] || return 0
    local process
    if systemctl start "$1" 2>/dev/null; then
        process=$(systemctl show -P MainPID "$1")
        [[ $1 != shutbox-web ]] || settings wait-for-web "$SETTINGS" "$process" || process=0
        sleep "$STEADY_SECONDS"
        [[ $process == 0 || $(systemctl show -P MainPID "$1") != "$process" ]] || return 0
    fi
    journalctl -q --no-pager -o cat -n 15 -u "$1" >&2
    fail "$1 does not start; its log is above"
}

give_up() {
    if [[ $stage == switched && ! $previous ]]; then
        say "It is installed, and keeps trying to start. To watch: journalctl -fu shutbox" >&2
        return
    fi
    if [[ $stage == switched ]]; then
        stop_services
        if [[ -d $data_copy ]]; then
            empty_data
            cp -a "$data_copy/." "$DATA" || { say "The scores are in $data_copy." >&2; return; }
        fi
        activate "$previous" "$had_web" "$had_venue" "$had_setup"
    fi
    [[ ! $release ]] || rm -rf "$release"
    [[ $previous ]] || return 0
    if [[ $stage != building ]]; then
        rm -rf "$data_copy"
        sync
        [[ $had_web == no ]] || systemctl start --no-block shutbox-web
        [[ $had_venue == no ]] || systemctl start --no-block shutbox-venue
        [[ $had_setup == no ]] || systemctl start --no-block shutbox-setup
        systemctl start shutbox
    fi
    if systemctl -q is-active shutbox; then
        say "The upgrade failed. The old version is running, with its settings and scores." >&2
    else
        say "The upgrade failed. The old version is in place, but is not running." >&2
    fi
}
