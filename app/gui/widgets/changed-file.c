#include "widgets/changed-file.h"

#include <glib/gi18n.h>

void
svl_ask_about_changed_file (GtkWidget *parent,
                            const char *path,
                            gboolean offers_reload,
                            SvlAnsweredFunc answered,
                            gpointer owner)
{
  const SvlAnswer answers[] = {
    { "overwrite", _ ("_Overwrite"), SVL_ANSWER_DESTRUCTIVE },
    { "save-as", _ ("Save _As…"), offers_reload ? SVL_ANSWER_PLAIN : SVL_ANSWER_SUGGESTED },
    { offers_reload ? "reload" : NULL, _ ("Reload and _Keep Edits"), SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *body = g_strdup_printf (
    _ (
      "Another program has changed “%s” since it was opened. If you overwrite it, that version is kept as a backup."),
    name);

  svl_ask (parent, _ ("The File Changed on Disk"), body, NULL, answers, answered, owner);
}
