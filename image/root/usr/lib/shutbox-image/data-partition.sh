# shellcheck shell=sh disable=SC2154
# Grows, formats, repairs and mounts the data partition. Any step may be cut off and run again.

CARD=/dev/shutbox/card
PARTITION=/dev/shutbox/data
SALVAGE=/run/salvage

mount_data() {
    grow_partition
    # Only the boot state can tell a new card from a damaged one, or from one that was written over
    # and still holds its last owner's data.
    if [ "$data" = new ]; then
        format_data && "$here/boot-state" formatted && mount_partition
    elif repair_data && mount_partition; then
        [ ! "${grown:-}" ] || resize2fs "$PARTITION"
        return 0
    else
        start_afresh
    fi
}

grow_partition() {
    disk=$(readlink "$CARD")
    sizes=/sys/class/block/${disk##*/}
    read -r sectors <"$sizes/size"
    read -r start <"${sizes}p4/start"
    read -r size <"${sizes}p4/size"
    [ $((sectors - start - size)) -ge 8192 ] || return 0
    # Only the table's one sector is written.
    echo ',+' | sfdisk -q --no-reread --no-tell-kernel --wipe-partitions never -N 4 "$disk" &&
        partx --update --nr 4 "$disk" && grown=yes
}

format_data() {
    mke2fs -q -F -t ext4 -b 4096 -i 131072 -J size=16 -L shutbox-data -E nodiscard "$PARTITION"
}

mount_partition() {
    mount -t ext4 -o noatime,nodev,nosuid,errors=remount-ro "$PARTITION" /data
}

# e2fsck's status is under 4 when the file system is sound afterwards.
repair_data() {
    e2fsck -p "$PARTITION" >/dev/null || [ $? -lt 4 ] || {
        say "the data partition is damaged; repairing it"
        e2fsck -y "$PARTITION" >/dev/null || [ $? -lt 4 ] ||
            e2fsck -y -B 4096 -b 32768 "$PARTITION" >/dev/null || [ $? -lt 4 ]
    }
}

# What can still be read is set aside on a new file system. A card that gives read errors is left
# as it is, since they may pass.
start_afresh() {
    dd if="$PARTITION" of=/dev/null bs=1M count=8 status=none || return
    say "the data partition is past repair; what can be read goes to /data/damaged"
    mkdir -p "$SALVAGE"
    mount -t tmpfs -o size=40% none "$SALVAGE"
    debugfs -c -R "rdump /live $SALVAGE" "$PARTITION" 2>/dev/null
    format_data && mount_partition && cp -a "$SALVAGE" /data/damaged
    umount "$SALVAGE"
    mountpoint -q /data
}

# The game notices that its folder is in memory, and says that the scores won't last.
play_from_memory() {
    say "the data partition can't be used; nothing will be kept"
    mount -t tmpfs -o mode=755 none /data
}
