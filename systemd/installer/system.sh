# shellcheck shell=bash
# Packages, the user, the time zone, and the files that go outside /opt.

WATCHDOG=/etc/systemd/system.conf.d/10-shutbox-watchdog.conf
# Its name sorts after that of the file in which Raspberry Pi OS keeps the journal in memory.
JOURNAL=/etc/systemd/journald.conf.d/50-shutbox-journal.conf
MODULES=/etc/modules-load.d/shutbox.conf
COMMAND=/usr/local/bin/shutbox
WANTED=/etc/systemd/system/multi-user.target.wants
declare -A SYSTEM_FILES=(
    [shutbox.service]=/etc/systemd/system/shutbox.service
    [shutbox-web.service]=/etc/systemd/system/shutbox-web.service
    [shutbox-venue.service]=/etc/systemd/system/shutbox-venue.service
    [shutbox-setup.service]=/etc/systemd/system/shutbox-setup.service
    [../mosquitto/shutbox-host-broker.service]=/etc/systemd/system/shutbox-host-broker.service
    [../mosquitto/shutbox-host-league.service]=/etc/systemd/system/shutbox-host-league.service
    [shutbox-polkit.rules]=/etc/polkit-1/rules.d/60-shutbox.rules
    [shutbox-udev.rules]=/etc/udev/rules.d/60-shutbox.rules
)

install_packages() {
    local wanted missing=() package apt=(apt-get -qq -o DPkg::Lock::Timeout=300)
    local lists=("$HERE/packages.txt")
    [[ $setup == no ]] || lists+=("$HERE/packages-setup.txt")
    mapfile -t wanted < <(cat "${lists[@]}" | tr -d '\r' | grep '^[a-z]')
    # gpiod has no 32-bit wheel, so pip compiles it.
    [[ $(getconf LONG_BIT) == 64 ]] || wanted+=(gcc libc6-dev python3-dev)
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Installing ${missing[*]}"
    "${apt[@]}" update </dev/null || say "Going on with the package lists as they are."
    DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -y --no-install-recommends "${missing[@]}" \
        </dev/null >/dev/null || fail "apt failed; check the network and the clock, then run it again"
    # Debian starts a broker of its own, which nobody has asked for.
    [[ " ${missing[*]} " != *" mosquitto "* ]] || systemctl -q disable --now mosquitto || true
}

add_user() {
    local group
    for group in shutbox gpio i2c spi; do groupadd --system --force "$group"; done
    id shutbox &>/dev/null ||
        useradd --system --gid shutbox --groups gpio,i2c,spi --home-dir "$DATA" \
            --no-create-home --shell /usr/sbin/nologin shutbox
}

time_zone() {
    local file
    file=$(readlink /etc/localtime) || file=UTC
    echo "${file#*zoneinfo/}"
}

# The full name of the zone or the city in $1, which may be in any case and have spaces.
find_time_zone() {
    timedatectl list-timezones | awk -v wanted="${1// /_}" '
        { zone = city = tolower($0); sub(/.*\//, "", city) }
        zone == tolower(wanted) { found = $0 }
        city == tolower(wanted) && !found { found = $0 }
        END { print found }'
}

choose_time_zone() {
    local found='' examples='such as Europe/Berlin or Chicago; timedatectl list-timezones has all'
    if [[ $zone ]]; then
        found=$(find_time_zone "$zone")
        [[ $found ]] || refuse "no time zone is called ${zone@Q}; give one $examples"
    elif [[ ! $previous && -t 0 ]]; then
        while read -rp "The box's time zone, or Enter to keep $(time_zone): " zone && [[ $zone ]]; do
            found=$(find_time_zone "$zone")
            [[ ! $found ]] || break
            say "No time zone is called that. Give one $examples."
        done
    fi
    [[ ! $found ]] || timedatectl set-timezone "$found"
}

is_enabled() {
    if systemctl -q is-enabled "$1" 2>/dev/null; then echo yes; else echo no; fi
}

# Writes standard input to a file so that a power cut leaves the old text or the new.
replace_file() {
    mkdir -p "${1%/*}"
    cat >"$1.new"
    sync "$1.new"
    mv -f "$1.new" "$1"
}

# $1 is the release that the files come from.
place_system_files() {
    local name
    # A failed upgrade may go back to version 1.0, which lacks some of these files.
    for name in "${!SYSTEM_FILES[@]}"; do
        if [[ -e $1/systemd/$name ]]; then
            replace_file "${SYSTEM_FILES[$name]}" <"$1/systemd/$name"
        else
            rm -f "${SYSTEM_FILES[$name]}"
        fi
    done
    replace_file "$MODULES" <<<i2c-dev
    # Newer images set the hardware watchdog themselves.
    if [[ $(systemctl show -P RuntimeWatchdogUSec) == 0 || -e $WATCHDOG ]]; then
        replace_file "$WATCHDOG" <"$1/systemd/shutbox-watchdog.conf"
    fi
    [[ ! -e $1/systemd/shutbox-journal.conf ]] ||
        replace_file "$JOURNAL" <"$1/systemd/shutbox-journal.conf"
    ln -sfn "$CURRENT/bin/shutbox" "$COMMAND"
    systemctl daemon-reload
}

open_devices() {
    modprobe -q i2c-dev || true # a kernel upgraded since boot has no modules until the next
    udevadm control --reload
    udevadm trigger --settle -s gpio -s i2c-dev -s spidev -s misc
}

stop_services() {
    local unit
    for unit in "${UNITS[@]}"; do
        [[ ! -e ${SYSTEM_FILES[$unit.service]} ]] || systemctl stop "$unit"
    done
}

remove_system_files() {
    stop_services
    systemctl stop "${HOST_UNITS[@]}" 2>/dev/null || true
    # The Wi-Fi that set-up chose stays, as it may be the only way in.
    rm -f "${SYSTEM_FILES[@]}" "$MODULES" "$WATCHDOG" "$JOURNAL" "$COMMAND" \
        "$WANTED"/shutbox{,-web,-venue,-setup,-host-broker,-host-league}.service \
        /etc/NetworkManager/dnsmasq-shared.d/shutbox.conf /etc/avahi/services/shutbox-league.service
    systemctl daemon-reload
    systemctl reset-failed "${UNITS[@]}" 2>/dev/null || true
}

empty_data() {
    [[ ! -d $DATA ]] || find "$DATA/" -mindepth 1 -maxdepth 1 ! -name lost+found -exec rm -rf {} +
}
