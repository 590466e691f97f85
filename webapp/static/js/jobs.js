// Follows each background job on the page, and reloads the page when one ends.

async function follow(notice) {
  const response = await fetch(notice.dataset.job).catch(() => null);
  const job = response?.ok ? await response.json() : null;
  if (job && job.state !== "waiting") return location.reload();
  if (job?.progress) notice.querySelector("progress").value = job.progress;
  setTimeout(follow, 1000, notice);
}

document.querySelectorAll("[data-job]").forEach(follow);
