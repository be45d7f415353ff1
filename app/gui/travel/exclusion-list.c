#include "travel/exclusion-list.h"

#include <glib/gi18n.h>

#include "shell/requests.h"

struct _SvlExclusionList {
  SvlScenesPane parent_instance;

  GtkListBox *rows;
  GtkEditable *pattern; /* The first row. */
};

G_DEFINE_FINAL_TYPE (SvlExclusionList, svl_exclusion_list, SVL_TYPE_SCENES_PANE)

static void
on_apply (SvlExclusionList *self)
{
  const char *pattern = gtk_editable_get_text (self->pattern);
  g_autoptr (GError) error = NULL;

  if (svl_journey_edit (svl_scenes_pane_get_journey (self), SVL_WORLD_EXCLUDE, pattern, &error))
    gtk_editable_set_text (self->pattern, "");
  else
    svl_request_toast (svl_scenes_pane_get_session (self), "%s", error->message);
}

/* Only the project knows the scenes that come back. */
static void
include (GtkWidget *widget, const char *action, GVariant *pattern)
{
  SvlJourney *journey = svl_scenes_pane_get_journey (widget);

  gtk_widget_grab_focus (GTK_WIDGET (SVL_EXCLUSION_LIST (widget)->pattern));
  if (!svl_journey_edit (journey, SVL_WORLD_INCLUDE, g_variant_get_bytestring (pattern), NULL))
    return;

  if (svl_journey_get_project (journey))
    gtk_widget_activate_action (widget, "scenes.refresh", NULL);
  else
    svl_request_toast (svl_scenes_pane_get_session (widget),
                       _ ("Refresh from the project to bring its scenes back"));
}

static GtkWidget *
create_row (const char *pattern)
{
  g_autofree char *label = g_strdup_printf (_ ("Stop Excluding “%s”"), pattern);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), pattern);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             svl_create_remove_button (label, "exclusions.include", pattern));
  return row;
}

static void
svl_exclusion_list_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlExclusionList *self = SVL_EXCLUSION_LIST (pane);
  const GPtrArray *patterns =
    svl_journey_get_world (svl_scenes_pane_get_journey (self))->exclusions;

  if (!(change & SVL_JOURNEY_WORLD))
    return;

  while (gtk_list_box_get_row_at_index (self->rows, 1))
    gtk_list_box_remove (self->rows, GTK_WIDGET (gtk_list_box_get_row_at_index (self->rows, 1)));
  for (guint i = 0; i < patterns->len; i++)
    gtk_list_box_append (self->rows, create_row (patterns->pdata[i]));
}

static void
svl_exclusion_list_class_init (SvlExclusionListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SVL_SCENES_PANE_CLASS (klass)->update = svl_exclusion_list_update;
  gtk_widget_class_install_action (widget_class, "exclusions.include", "ay", include);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/exclusion-list.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlExclusionList, rows);
  gtk_widget_class_bind_template_child (widget_class, SvlExclusionList, pattern);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
}

static void
svl_exclusion_list_init (SvlExclusionList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
