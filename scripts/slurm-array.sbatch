#!/usr/bin/env bash
# Runs one slice of a ktour job in each task of a Slurm array:
#
#   sbatch --array=1-100 --cpus-per-task=8 --time=4:00:00 slurm-array.sbatch 100 run/ count --board 6x10 --closed
#
# The arguments are the number of slices, the run's folder, and the ktour command. The number is explicit because a
# rerun such as --array=3,7 has fewer tasks than slices. $KTOUR names the program if it is not on the PATH.
#
# Shortly before its time is up, a task checkpoints and puts itself back in the queue.
#
#SBATCH --job-name=ktour
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@90
set -u

if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=1-SLICES slurm-array.sbatch SLICES FOLDER COMMAND [OPTION...]" >&2
  exit 2
fi
slices=$1 folder=$2
shift 2

"${KTOUR:-ktour}" "$@" --out "$folder" --slice "$SLURM_ARRAY_TASK_ID/$slices" \
  ${SLURM_CPUS_PER_TASK:+--threads "$SLURM_CPUS_PER_TASK"} &
worker=$!

# USR1 is the warning of the time limit. TERM is scancel, preemption or a requeue, where Slurm decides what follows.
time_is_up=false
trap 'time_is_up=true; kill -TERM "$worker"' USR1
trap 'kill -TERM "$worker"' TERM

# A signal ends the first wait early; the second gives the status either way.
while ! wait "$worker" && kill -0 "$worker" 2>/dev/null; do :; done
wait "$worker"
status=$?

if ((status == 75)) && $time_is_up; then
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
