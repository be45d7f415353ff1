#include "widgets/brief-row.h"

/* GTK 4.8 gets the size of a label wrong if it may wrap, and is narrower than its ellipsis. */
static void
stop_wrapping (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    gtk_label_set_wrap (GTK_LABEL (widget), FALSE);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    stop_wrapping (child);
}

AdwActionRow *
svl_brief_row_new (const char *title, const char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                    "title-lines", 1, "subtitle-lines", 1, NULL);

  stop_wrapping (GTK_WIDGET (row));
  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  return row;
}
