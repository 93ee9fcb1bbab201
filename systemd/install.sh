#!/usr/bin/env -S bash #
# Installs, upgrades or removes shutbox on Raspberry Pi OS. See docs/install.md.
# A copy from Windows may have CRLF line ends, so it runs itself again without them. Until then
# each line ends in a comment, which takes the CR.
# shellcheck shell=bash source-path=SCRIPTDIR
[[ $BASH_EXECUTION_STRING ]] || exec bash -c "$(tr -d '\r' <"$0")" "$0" "$@" #
set -euo pipefail
umask 022
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

HERE=$(dirname "$(readlink -f "$0")")
SOURCE=$(dirname "$HERE")
PREFIX=/opt/shutbox
CURRENT=$PREFIX/current
DATA=/var/lib/shutbox
SETTINGS=/etc/shutbox/shutbox.toml
BOOT=/boot/firmware
UNITS=(shutbox-setup shutbox shutbox-web shutbox-venue)
HOST_UNITS=(shutbox-host-broker shutbox-host-league) # set-up turns these on, to host a league

for part in system boot release; do
    # shellcheck source=/dev/null
    source <(tr -d '\r' <"$HERE/installer/$part.sh")
done

usage() {
    cat <<'TEXT'
usage: sudo systemd/install.sh [OPTION]...

Installs shutbox as a service. Run again, it upgrades and keeps settings, scores and options.

  --setup, --no-setup  set-up by phone, which is there unless you leave it out
  --web, --no-web      the web pages; asks for the operator's password the first time
  --venue, --no-venue  the link to a league, which reads [venue] in the settings
  --time-zone ZONE     such as Europe/Berlin or Chicago; a first install asks for it
  --new-code           replace the operator's code
  --new-password       replace the operator's page's password
  --uninstall          remove it, but keep settings and scores
  --purge              with --uninstall: delete settings and scores too
TEXT
}

say() { printf '%s\n' "$*"; }
step() { printf '==> %s\n' "$*"; }
fail() { printf 'install.sh: %s\n' "$1" >&2; exit "${2:-1}"; }
refuse() { fail "$1" 2; }

read_options() {
    setup='' web='' venue='' new_code=no new_password=no uninstall=no purge=no zone=''
    while (($#)); do
        local option=$1
        shift
        case $option in
            --setup) setup=yes ;;
            --no-setup) setup=no ;;
            --web) web=yes ;;
            --no-web) web=no ;;
            --venue) venue=yes ;;
            --no-venue) venue=no ;;
            --time-zone=?*) zone=${option#*=} ;;
            --time-zone)
                [[ ${1:-} ]] || refuse "--time-zone needs a zone, such as Europe/Berlin"
                zone=$1
                shift
                ;;
            --new-code) new_code=yes ;;
            --new-password) new_password=yes ;;
            --uninstall) uninstall=yes ;;
            --purge) purge=yes ;;
            -h | --help) usage; exit ;;
            *) refuse "no such option as ${option@Q}; --help lists them" ;;
        esac
    done
    [[ $purge == no || $uninstall == yes ]] || refuse "--purge goes with --uninstall; give both"
    [[ $uninstall == no || $setup$web$venue$new_code$new_password$zone == nono ]] ||
        refuse "--uninstall goes with no option but --purge; to drop one service, leave it out"
}

check_machine() {
    grep -qas 'Raspberry Pi' /proc/device-tree/model ||
        refuse "this is not a Raspberry Pi; to play here, run: python3 start.py play"
    ((EUID == 0)) || refuse "it needs root; run it again with sudo"
    [[ -d /run/systemd/system ]] || refuse "systemd is not running; boot the Pi and run it there"
    [[ $(findmnt -no FSTYPE /) != overlay ]] ||
        refuse "the root is read-only, so nothing would last; turn the overlay off and reboot"
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "it needs Python 3.11 or later; use Raspberry Pi OS Bookworm or Trixie"
    exec 9>/run/shutbox-install.lock
    flock -n 9 || refuse "another install is running; wait for it to end"
}

# Runs a command of settings.py with the new release.
settings() { "$release/bin/python" -I "$HERE/installer/settings.py" "$@"; }

prepare_settings() {
    install -d -m 755 "${SETTINGS%/*}"
    if [[ ! -e $SETTINGS ]]; then
        # The code goes in before the file does, so that a cut-off install leaves none without.
        install -m 640 -g shutbox "$HERE/shutbox.example.toml" "$SETTINGS.new"
        code=$(settings new-code "$SETTINGS.new")
        settings new-box "$SETTINGS.new"
        mv "$SETTINGS.new" "$SETTINGS"
    elif [[ $new_code == yes ]]; then
        code=$(settings new-code "$SETTINGS")
    fi
    chown root:shutbox "$SETTINGS"
    chmod 640 "$SETTINGS"
    local facts
    facts=$(settings facts "$SETTINGS")
    while IFS='=' read -r name value; do fact[$name]=$value; done <<<"$facts"
    if [[ ${fact[problem]} && $previous ]] && "$previous/bin/shutbox" config &>/dev/null; then
        fail "the new version refuses the settings: ${fact[problem]}"
    fi
    if [[ $new_password == yes || ($web == yes && ! ${fact[password_from]}) ]]; then
        set_password
    fi
}

set_password() {
    local hash tries=1
    step "Choose a password for the operator's web page"
    until hash=$("$release/bin/shutbox" password); do
        if [[ ! -t 0 ]] || ((tries++ == 3)); then
            refuse "the web pages need a password; type one, or give it on standard input"
        fi
    done
    settings set-password "$SETTINGS" <<<"$hash"
}

closing_check() {
    say
    say "shutbox is installed and running. Settings: $SETTINGS"
    [[ ! ${fact[problem]} ]] || say "The settings need mending: ${fact[problem]}"
    [[ $web == no ]] || say "Web pages: http://$(uname -n).local:${fact[port]}/"
    if [[ $setup == yes ]] && ! command -v nmcli >/dev/null; then
        say "Set-up by phone can't start its hotspot until NetworkManager runs the Wi-Fi."
    elif [[ $setup == yes ]]; then
        say 'For Wi-Fi and the rest, choose "Set up by phone" in the operator'"'s menu at the box."
    fi
    if [[ $venue == yes && ! ${fact[broker]} ]]; then
        say "Set venue.broker in the settings, then run: sudo systemctl restart shutbox-venue"
    fi
    if [[ $new_password == yes && ${fact[password_from]} == /boot/* ]]; then
        say "${fact[password_from]} overrides the new password; remove web.password_hash there."
    fi
    say "Time zone: $(time_zone). It decides when a night's board ends; --time-zone changes it."
    if [[ -e $REBOOT_MARK ]]; then
        say "Reboot now, for the changes to $BOOT/config.txt: sudo reboot"
    elif [[ ! -e ${fact[device]} ]]; then
        say "A reboot won't do: ${fact[device]} is missing; turn that bus on in $BOOT/config.txt"
    else
        say "No reboot is needed."
    fi
    say "To check the wiring: sudo shutbox doctor"
}

finish() {
    local status=$?
    # A lost SSH connection or a second Ctrl-C must not stop the old version's return.
    trap '' HUP INT TERM PIPE
    set +e
    [[ $stage == installed ]] || give_up
    if [[ $code && ${fact[code_from]:-} == /boot/* ]]; then
        say "The operator's code is the one in ${fact[code_from]}."
    elif [[ $code ]]; then
        say "The operator's code is $code. Write it down: it is shown only this once."
    fi
    exit "$status"
}

install_or_upgrade() {
    [[ -f $SOURCE/pyproject.toml ]] || refuse "to upgrade, run the copy in the project's folder"
    # A box from before there was set-up by phone gets it, as a new one does.
    [[ $setup || -e ${SYSTEM_FILES[shutbox-setup.service]} ]] || setup=yes
    setup=${setup:-$(is_enabled shutbox-setup)}
    web=${web:-$(is_enabled shutbox-web)}
    venue=${venue:-$(is_enabled shutbox-venue)}
    declare -gA fact=()
    code='' release='' stage=building previous=$(readlink -e "$CURRENT" || true)
    choose_time_zone
    trap finish EXIT
    trap 'exit 130' HUP INT TERM PIPE
    install_packages
    add_user
    build_release
    prepare_settings
    configure_boot "${fact[bus]}" "${fact[quiet_pin]}"
    switch_to_release
    closing_check
}

remove_everything() {
    remove_system_files
    write_boot_block ''
    rm -rf "$PREFIX" "$BOOT/shutbox.example.toml"
    if [[ $purge == no ]]; then
        say "shutbox is removed. Kept: the settings in ${SETTINGS%/*} and the scores in $DATA."
        return
    fi
    empty_data
    [[ ! -d /etc/shutbox-host ]] || rm -rf /etc/shutbox-host /var/lib/{,private/}shutbox-league
    rm -rf "${SETTINGS%/*}"
    rmdir "$DATA" 2>/dev/null || true # it may be a partition of its own
    ! id shutbox &>/dev/null || userdel shutbox
    say "shutbox is removed, with its settings and scores."
}

main() {
    read_options "$@"
    check_machine
    cd /
    if [[ $uninstall == yes ]]; then remove_everything; else install_or_upgrade; fi
}

main "$@"
