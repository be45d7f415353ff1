/* A row for a list of findings. Give the list the style class "svl-advice-list". */

#pragma once

#include <gtk/gtk.h>

#define SVL_TYPE_ADVICE_ROW (svl_advice_row_get_type ())
G_DECLARE_FINAL_TYPE (SvlAdviceRow, svl_advice_row, SVL, ADVICE_ROW, GtkListBoxRow)

/* Plain text. What is NULL or empty is left out. */
typedef struct {
  const char *title;
  const char *reason;
  const char *place;
  const char *saving;
  const char *share;
} SvlAdviceTexts;

GtkWidget *svl_advice_row_new (const SvlAdviceTexts *texts);
