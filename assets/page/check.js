// Runs in browsers that cannot run the rest, and tells their users so.
{
  const hasModules = "noModule" in document.createElement("script");
  const hasDialogs = typeof HTMLDialogElement === "function";
  const notice = document.getElementById("too-old");
  if (notice && !(hasModules && hasDialogs && typeof WebAssembly === "object" && typeof Worker === "function")) {
    notice.hidden = false;
  }
}
