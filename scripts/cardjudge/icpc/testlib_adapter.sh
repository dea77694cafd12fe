#!/bin/sh
# Calls a testlib checker or interactor as an ICPC output validator.
# After the three files come: `partial`, if this test takes partial credit, and `multiplier` or
# `score=WORTH`, for the file that gets it.
here=$(dirname "$0") input=$1 answer=$2 feedback=$3
full_points=@FULL_POINTS@
shift 3
output=$feedback/output message=$feedback/judgemessage.txt
trap '' PIPE

# Sets `share` from testlib's exit code and message: 0 to 1, `wrong` or `fault`.
judge() {
  "$here/$1" "$input" "$output" "$answer" 2>"$message"
  share=$(awk -v code=$? -v full="$full_points" '
    /Traceback \(most recent call last\):$/ && code == 1 { crashed = 1; exit }
    /wrong (answer|output)|FAIL / && code != 0 && code != 7 { rejected = 1 }
    rejected { next }
    # As in the judge, a message that starts a line wins over one that follows other text.
    code == 7 && match($0, /points [-+.0-9]/) {
      points = substr($0, RSTART + 7) + 0; found = 1; if (RSTART == 1) exit
    }
    match($0, /partially correct \(/) && (substr($0, RSTART + RLENGTH) + 0) % 256 == code {
      points = substr($0, RSTART + RLENGTH) + 0; found = 1; if (RSTART == 1) exit
    }
    END {
      if (crashed) print "fault"
      else if (found && full == 0) print "wrong"
      else if (found) printf "%.12g\n", (points + 0 >= full + 0 ? 1 : points < 0 ? 0 : points / full)
      else if (code == 0) print 1
      else print (code == 1 || code == 2 || code == 4 || code == 8 ? "wrong" : "fault")
    }' "$message")
}

share=1
if [ -e "$here/interactor" ]; then : >"$output"; judge interactor; else cat >"$output"; fi
if [ "$share" = 1 ] && [ -e "$here/checker" ]; then judge checker </dev/null; fi
rm -f "$output"

case $share in
  wrong) exit 43 ;;
  fault | "") exit 1 ;;
esac
[ "$share" = 1 ] || [ "$1" = partial ] || exit 43
for word; do
  case $word in
    multiplier) echo "$share" >"$feedback/score_multiplier.txt" ;;
    score=*) awk "BEGIN { printf \"%.12g\\n\", $share * ${word#score=} }" >"$feedback/score.txt" ;;
  esac
done
exit 42
