# shellcheck shell=bash
# The installer's own block at the end of config.txt. The owner's lines are never changed.

BLOCK_START='# shutbox: from here to its end mark, install.sh rewrites these lines'
BLOCK_END='# shutbox: end'
REBOOT_MARK=/run/shutbox-reboot-needed

# $1 is the panel's bus. $2 is the pin of a buzzer that sounds while it is low, if there is one.
configure_boot() {
    if [[ ! -f $BOOT/config.txt ]]; then
        say "There is no $BOOT/config.txt, so turn the panel's bus on yourself."
        return
    fi
    local lines=(dtparam=i2c_arm=on) owners
    owners=$(owners_lines)
    # Someone who chose a speed, for long wires say, keeps it.
    grep -qE '^\s*dtparam=.*i2c(_arm|1)?_baudrate=' <<<"$owners" ||
        lines+=(dtparam=i2c_arm_baudrate=400000)
    [[ $1 != spi ]] || lines+=(dtparam=spi=on)
    [[ ! ${2:-} ]] || lines+=("gpio=$2=op,dh")
    # Before the Pi 5, I2C slows down with the core when it idles. These are the core's top speeds.
    # The serial console fixes the core's speed itself.
    if [[ $1 == i2c ]] &&
        ! grep -qE '^\s*(core_freq|gpu_freq|force_turbo=1|enable_uart=1)' <<<"$owners"; then
        lines+=('[pi0]' core_freq_min=400 '[pi3]' core_freq_min=400 '[pi4]' core_freq_min=500 '[all]')
    fi
    write_boot_block "$(printf '%s\n' "${lines[@]}")"
    cp "$HERE/shutbox.example.toml" "$BOOT/" 2>/dev/null || true # only a convenience
}

# Even inside the block, only what the installer could have written is taken for its own.
# A line that was added under the block's [all] gets an [all] of its own.
owners_lines() {
    awk -v start="$BLOCK_START" -v end="$BLOCK_END" '
        { line = $0; sub(/\r$/, "", line) }
        line == start { inside = 1; needs_all = section != "" && section != "[all]"; next }
        line == end { inside = 0; next }
        inside && line ~ /^(\[(all|pi[034])\]|core_freq_min=[45]00|gpio=[0-9]+=op,dh)$/ { next }
        inside && line ~ /^dtparam=(i2c_arm=on|i2c_arm_baudrate=400000|spi=on)$/ { next }
        line ~ /^\[/ { section = line; needs_all = 0 }
        needs_all && line ~ /^[ \t]*[^# \t]/ { print "[all]"; section = ""; needs_all = 0 }
        { print }
    ' "$BOOT/config.txt"
}

# $1 is the block's lines; with none, the block goes.
write_boot_block() {
    [[ -f $BOOT/config.txt ]] || return 0
    local now text block=''
    now=$(tr -d '\r' <"$BOOT/config.txt")
    # [all], because the file may end in a section for some other board.
    [[ ! $1 ]] || block=$'\n'$BLOCK_START$'\n[all]\n'$1$'\n'$BLOCK_END
    if [[ $block ]]; then
        [[ $now != *"$block"* ]] || return 0
    else
        [[ $now == *"$BLOCK_START"* ]] || return 0
    fi
    text=$(owners_lines)$block
    [[ -w $BOOT/config.txt ]] || fail "$BOOT is read-only; run: sudo mount -o remount,rw $BOOT"
    replace_file "$BOOT/config.txt" <<<"$text"
    touch "$REBOOT_MARK"
}
