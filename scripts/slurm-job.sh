#!/usr/bin/env bash
# An example job: two machines with four cards each. Submit it from the project's folder with
#   sbatch slurm-job.sh config.yml
# At its time limit it saves, goes back into the queue, and then resumes.
#SBATCH --job-name=sharpbox
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=6
#SBATCH --time=24:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append

is_out_of_time=false
trap 'is_out_of_time=true; scancel --signal=TERM "$SLURM_JOB_ID"' USR1

# In the background, because bash runs a trap only between commands.
srun "${SHARPBOX:-sharpbox}" train -c "${1:?Name a config.}" --launcher slurm --auto_resume &
wait $!
status=$?
if $is_out_of_time; then
    wait
    scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
