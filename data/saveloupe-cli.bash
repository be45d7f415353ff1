# shellcheck shell=bash
# Completion for saveloupe-cli. The commands and options come from its own --help.

_saveloupe_cli() {
  local program=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]} words=

  if [ "$COMP_CWORD" -eq 1 ]; then
    words=$(LC_ALL=C "$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')
  elif [[ $current == -* ]]; then
    words=$(LC_ALL=C "$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]\+\).*/\2/p')
  else
    case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]} in
    *:--order) words="evict-first keep-current load-first" ;;
    *:--policy) words="lru fifo lfu gdsf frequent doors clairvoyant" ;;
    *:--schedule) words="blocking per-serializer 4ms" ;;
    *:--as) words="save trace" ;;
    bake:--to) words="json binary" ;;
    convert:--to) words="text binary" ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _saveloupe_cli saveloupe-cli
