# U-Boot picks a system slot. The boot state is described in root/usr/lib/shutbox-image/boot-state.
# An ordinary boot writes nothing, so no number of pulled plugs can condemn a good system.

setenv state_at 0x2500000
setenv tree_at 0x2600000
setenv initrd_at 0x2700000
setenv kernel_at 0x4000000
setenv kernel_comp_addr_r 0x8000000
setenv kernel_comp_size 0x1000000
setenv fdt_high ffffffffffffffff
setenv initrd_high ffffffffffffffff

setenv read_state 'mmc read ${state_at} ${sector} 1 && env import -c ${state_at} 0x200 good trial tries data'
setenv write_state 'env export -c -s 0x200 ${state_at} good trial tries data && mmc write ${state_at} 0x2000 1 && mmc write ${state_at} 0x4000 1'
# gpiozero finds the board by /system, which the firmware adds only to its own tree.
setenv name_board 'fdt addr ${tree_at}; fdt resize 0x4000; fdt mknode / system; fdt set /system linux,revision <${board_revision}>'
setenv load_slot 'load mmc ${devnum}:${part} ${tree_at} trees/${fdtfile} && load mmc ${devnum}:${part} ${initrd_at} initrd && setenv initrd_size ${filesize} && load mmc ${devnum}:${part} ${kernel_at} kernel.gz'

fdt addr ${fdt_addr}
fdt get value firmware_args /chosen bootargs

setenv good A
setenv trial none
setenv tries 0
setenv data ready
mmc dev ${devnum}
setenv sector 0x2000
if run read_state; then
    true
else
    setenv sector 0x4000
    run read_state
fi

# The other slot is a last resort, for when the good one can't even be read.
if test ${good} = A; then setenv order 'A B'; else setenv order 'B A'; fi
if test ${trial} != none && test ${tries} -gt 0; then
    setexpr tries ${tries} - 1
    # A try that can't be counted might repeat for ever.
    if run write_state; then setenv order "${trial} ${good}"; fi
fi

for slot in ${order}; do
    echo "shutbox: starting slot ${slot}"
    if test ${slot} = A; then setenv part 2; else setenv part 3; fi
    if run load_slot; then
        run name_board
        setenv bootargs "${firmware_args} panic=3 rauc.slot=${slot}"
        booti ${kernel_at} ${initrd_at}:${initrd_size} ${tree_at}
    fi
done
reset
