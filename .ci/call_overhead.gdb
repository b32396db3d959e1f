# Counts the instructions from the entry of ogee_gelu_f32 to the first one in a back end.
set $limit = 30
set suppress-cli-notifications on
set disable-randomization off
set print asm-demangle on

break *ogee_gelu_f32
# The first call also chooses the back end.
ignore 1 1
run

set $count = 0
while !$_regex($_as_string($pc), ".*(scalar|avx2|avx512|neon)::")
  x/i $pc
  stepi
  set $count = $count + 1
end

kill
printf "Checks and dispatch take %d instructions; the limit is %d.\n", $count, $limit
quit $count > $limit
