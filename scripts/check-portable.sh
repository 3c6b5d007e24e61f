#!/usr/bin/env bash
# Fails if a program needs a library that the machine which built it has, but its users may lack.
set -euo pipefail
program=$1
# That of RHEL 8.
OLDEST_GLIBC=2.28

fail() {
  echo "error: $program $1" >&2
  exit 1
}

case "$(od -An -tx1 -N4 "$program" | tr -d ' ')" in
  7f454c46) # Linux
    needed=$(objdump -p "$program" | sed -n 's/.* GLIBC_\([0-9.]*\)$/\1/p')
    newest=$(printf '%s\n' "$OLDEST_GLIBC" "$needed" | sort -V | tail -n 1)
    [ "$newest" = "$OLDEST_GLIBC" ] || fail "needs glibc $newest, and must start on $OLDEST_GLIBC"
    ;;
  4d5a*) # Windows
    if grep -aqiE '(vcruntime|msvcp)[0-9_]+\.dll' "$program"; then fail "needs the Visual C++ runtime"; fi
    ;;
  cffaedfe) # macOS
    libraries=$(otool -L "$program" | tail -n +2)
    if grep -vE '^\s*/(usr/lib|System)/' <<<"$libraries"; then fail "needs libraries that macOS lacks"; fi
    ;;
  *) fail "is no program for Linux, Windows or macOS" ;;
esac
