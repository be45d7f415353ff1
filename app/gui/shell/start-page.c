#include "shell/start-page.h"

#include <glib/gi18n.h>

#include "shell/recent-files.h"
#include "shell/samples.h"
#include "widgets/brief-row.h"

struct _SvlStartPage {
  AdwBin parent_instance;

  AdwPreferencesGroup *recent;
  AdwPreferencesGroup *samples;
};

G_DEFINE_FINAL_TYPE (SvlStartPage, svl_start_page, ADW_TYPE_BIN)

static void
add_row (AdwPreferencesGroup *group,
         const char *path,
         const char *icon,
         const char *title,
         const char *subtitle)
{
  AdwActionRow *row = svl_brief_row_new (title, subtitle);

  g_object_set (row, "action-target", g_variant_new_bytestring (path), "action-name",
                "win.open-path", NULL);
  adw_action_row_add_prefix (row, gtk_image_new_from_icon_name (icon));
  adw_preferences_group_add (group, GTK_WIDGET (row));
}

static void
add_recent_file (SvlStartPage *self, const char *path)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GFile) folder_file = g_file_new_for_path (folder);
  g_autofree char *below_home = g_file_get_relative_path (home, folder_file);
  g_autofree char *short_folder = below_home ? g_build_filename ("~", below_home, NULL) : NULL;
  g_autofree char *place = g_filename_display_name (short_folder ? short_folder : folder);
  g_autofree char *name = g_filename_display_basename (path);

  add_row (self->recent, path,
           g_file_test (path, G_FILE_TEST_IS_DIR) ? "folder-symbolic" : "text-x-generic-symbolic",
           name, place);
}

static void
on_clear_recent (GtkWidget *widget, const char *action, GVariant *parameter)
{
  svl_recent_files_clear ();
  gtk_widget_set_visible (GTK_WIDGET (SVL_START_PAGE (widget)->recent), FALSE);
}

static void
svl_start_page_class_init (SvlStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, SvlStartPage, samples);
  gtk_widget_class_install_action (widget_class, "start.clear-recent", NULL, on_clear_recent);
}

static void
svl_start_page_init (SvlStartPage *self)
{
  g_auto (GStrv) recent = svl_recent_files_list ();

  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; recent[i]; i++)
    add_recent_file (self, recent[i]);
  gtk_widget_set_visible (GTK_WIDGET (self->recent), recent[0] != NULL);

  for (const SvlShippedSample *sample = svl_samples; sample->name; sample++) {
    g_autofree char *path = svl_sample_dup_path (sample->name);

    add_row (self->samples, path, sample->icon, _ (sample->title), _ (sample->description));
  }
}
