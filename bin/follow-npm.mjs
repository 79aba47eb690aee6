// npm runs a command through a shell, and Debian's dies of SIGTERM without passing it on. The server would live on
// unseen, holding its port and its data folder.
if (["start", "dev", "npx"].includes(process.env.npm_lifecycle_event)) {
  const shell = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}
