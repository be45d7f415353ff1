#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

#include "shell/application.h"

int
main (int argc, char **argv)
{
  const char *locale_dir = g_getenv ("SAVELOUPE_LOCALE_DIR");
  g_autoptr (SvlApplication) application = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, locale_dir ? locale_dir : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* A write past the file size limit then fails with a message. */
  signal (SIGXFSZ, SIG_IGN);

  application = svl_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
