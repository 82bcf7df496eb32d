# `memcpy` and `memmove`, which the compiler calls to move any value of over 32 bytes. They take the
# place of Rust's own, which spend five instructions on a word and 45 on getting ready. This
# processor loads and stores words at any address, so nothing has to be aligned first.
#
# r3 is the target, and is returned; r4 is the source and r5 the count of bytes.

    .section .text.memcpy, "ax"
    .balign 4
    .global memmove, memcpy
    .type memmove, @function
    .type memcpy, @function

memmove:
    # Forwards will do, unless the target starts within the source.
    sub 0, 3, 4
    cmplw 0, 5
    bge .Lcopy_forwards
    add 4, 4, 5
    add 6, 3, 5
    srwi. 0, 5, 2
    beq .Lmove_bytes
    mtctr 0
.Lmove_word:
    lwzu 7, -4(4)
    stwu 7, -4(6)
    bdnz .Lmove_word

.Lmove_bytes:
    andi. 0, 5, 3
    beqlr
    mtctr 0
.Lmove_byte:
    lbzu 7, -1(4)
    stbu 7, -1(6)
    bdnz .Lmove_byte
    blr
    .size memmove, . - memmove

memcpy:
.Lcopy_forwards:
    # Both pointers stay a word behind, for the loads and stores that also move them on.
    addi 4, 4, -4
    addi 6, 3, -4
    srwi. 0, 5, 4
    beq .Lcopy_words
    mtctr 0
.Lcopy_four_words:
    lwz 7, 4(4)
    lwz 8, 8(4)
    lwz 9, 12(4)
    lwzu 10, 16(4)
    stw 7, 4(6)
    stw 8, 8(6)
    stw 9, 12(6)
    stwu 10, 16(6)
    bdnz .Lcopy_four_words

.Lcopy_words:
    andi. 0, 5, 12
    beq .Lcopy_bytes
    srwi 0, 0, 2
    mtctr 0
.Lcopy_word:
    lwzu 7, 4(4)
    stwu 7, 4(6)
    bdnz .Lcopy_word

.Lcopy_bytes:
    andi. 0, 5, 3
    beqlr
    mtctr 0
    addi 4, 4, 3
    addi 6, 6, 3
.Lcopy_byte:
    lbzu 7, 1(4)
    stbu 7, 1(6)
    bdnz .Lcopy_byte
    blr
    .size memcpy, . - memcpy
