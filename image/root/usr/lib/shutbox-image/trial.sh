# shellcheck shell=sh
# A new system may convert the scores and settings to a form that the old one can't read. So they
# are copied before its first boot, and the copy is put back if the old system returns.
# Each step ends in a rename, so after a power cut it has happened wholly or not at all.
#
# In the data partition, which is $1:
#   live/       /etc's changes and /var/lib
#   before-A/   live as slot A left it, while the other slot is on trial
#   rejected/   live as the last failed system left it
#   installed   the slot and version of an update whose outcome is not yet known

# $2 is the good slot. A later try keeps the first one's copy.
begin_trial() {
    [ ! -d "$1/before-$2" ] && [ -d "$1/live" ] || return 0
    rm -rf "$1/copy" "$1/rejected"
    cp -a "$1/live" "$1/copy" && sync -f "$1" && mv -T "$1/copy" "$1/before-$2" && sync -f "$1"
}

# $2 is the slot that is running, and is good.
end_trial() {
    if [ -d "$1/before-$2" ]; then
        [ ! -e "$1/live" ] || { rm -rf "$1/rejected" && mv -T "$1/live" "$1/rejected"; }
        mv -T "$1/before-$2" "$1/live"
    fi
    for unneeded in "$1"/before-?; do
        [ ! -d "$unneeded" ] || { rm -rf "$1/copy" && mv -T "$unneeded" "$1/copy"; }
    done
    [ ! -e "$1/copy" ] || rm -rf "$1/copy"
    [ -f "$1/installed" ] || return 0
    read -r tried version <"$1/installed"
    if [ "$tried" = "$2" ]; then outcome=kept; else outcome=fell-back; fi
    mkdir -p "$1/live/lib/shutbox-update"
    echo "$outcome $version" >"$1/live/lib/shutbox-update/outcome"
    sync -f "$1"
    rm "$1/installed"
}
