#include "widgets/bindings.h"

static gboolean
text_to_presence (GBinding *binding, const GValue *text, GValue *is_present, gpointer unused)
{
  g_value_set_boolean (is_present, *g_value_get_string (text) != '\0');
  return TRUE;
}

void
svl_show_while_text (gpointer widget, GtkLabel *label)
{
  g_object_bind_property_full (label, "label", widget, "visible", G_BINDING_SYNC_CREATE,
                               text_to_presence, NULL, NULL, NULL);
}

static void
flag (GtkLabel *label, GParamSpec *property, GtkWidget *field)
{
  svl_set_css_class (field, "error", *gtk_label_get_label (label) != '\0');
}

void
svl_flag_while_text (gpointer field, GtkLabel *label)
{
  g_signal_connect_object (label, "notify::label", G_CALLBACK (flag), field, 0);
  flag (label, NULL, field);
}

void
svl_set_css_class (gpointer widget, const char *name, gboolean has_it)
{
  if (has_it)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}
