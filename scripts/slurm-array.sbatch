#!/usr/bin/env bash
# Runs one slice of a ktour job in each task of a Slurm array:
#
#   sbatch --array=1-100 --cpus-per-task=8 --time=4:00:00 slurm-array.sbatch 100 run/ enumerate --closed --limit 1e12
#
# The arguments are the number of slices, the run's folder, and the ktour command. The number is explicit because a
# rerun such as --array=3,7 has fewer tasks than slices. With `--offset N` before them, task K runs slice N + K, which
# is how slurm-submit reaches slices above MaxArraySize. $KTOUR names the program if it is not on the PATH.
#
# Shortly before its time is up, a task checkpoints and puts itself back in the queue.
#
#SBATCH --job-name=ktour
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@90
set -u
set +o posix # in POSIX mode, bash forgets a child's status after one wait

offset=0
if [[ ${1:-} == --offset ]]; then offset=${2:-} && shift 2; fi
if (($# < 3)) || [[ ! $offset:$1:${SLURM_ARRAY_TASK_ID:-} =~ ^[0-9]+:[0-9]+:[0-9]+$ ]]; then
  echo "usage: sbatch --array=1-SLICES slurm-array.sbatch [--offset N] SLICES FOLDER COMMAND [OPTION...]" >&2
  exit 2
fi
slices=$((10#$1)) folder=$2 slice=$((10#$offset + SLURM_ARRAY_TASK_ID))
shift 2

# A checkpoint ends with the checksum of the work that remains.
remaining_work() {
  tail -c 17 -- "$folder/$(printf 'slice-%0*d' $((${#slices} > 4 ? ${#slices} : 4)) "$slice")/_run/checkpoint" 2>/dev/null
}

# A busy controller may not answer at once.
requeue() {
  for pause in 1 2 4 8 16 0; do
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" && return
    sleep "$pause"
  done
  echo "ktour: slice $slice could not be requeued. Its work is saved; submit it again" >&2
}

threads=${SLURM_CPUS_PER_TASK:-}
for word; do
  if [[ $word == --threads || $word == --threads=* || $word == -j* ]]; then threads=; fi
done

work_before=$(remaining_work)
"${KTOUR:-ktour}" "$@" --out "$folder" --slice "$slice/$slices" ${threads:+--threads "$threads"} &
worker=$!

# USR1 is the warning of the time limit. TERM is scancel, preemption or a requeue, where Slurm decides what follows.
time_is_up=false
trap 'time_is_up=true; kill -TERM "$worker"' USR1
trap 'kill -TERM "$worker"' TERM

# A signal ends the first wait early; the second gives the status either way.
while ! wait "$worker" && kill -0 "$worker" 2>/dev/null; do :; done
wait "$worker"
status=$?
trap - TERM

if ((status != 75)) || ! $time_is_up; then exit "$status"; fi
# The first two restarts are free, in case a node or the file system was slow.
if [[ $(remaining_work) == "$work_before" ]] && ((${SLURM_RESTART_COUNT:-0} >= 2)); then
  echo "ktour: slice $slice made no progress in its time, so it is not requeued. Give it a longer --time" >&2
  exit 3
fi
requeue
exit "$status"
