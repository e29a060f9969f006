# Fills $page from the files of web/strings. A page is shown before the game knows the player's
# language, so a blank takes every language: {{name}} as plain text, {{spans.name}} as elements.
[inputs | {tag: (input_filename | capture("(?<tag>[^/]+)[.]json$").tag), strings: .}] as $languages
| def text($name): .strings[$name] // error("\(.tag).json lacks \($name)") | @html;
  def span($name): "<span lang=\"\(.tag)\">\(text($name))</span>";
  $page
| gsub("[{]{2}(?<spans>spans[.]|)(?<name>[a-z_]+)[}]{2}";
    .name as $name
    | if .spans == "spans." then $languages | map(span($name)) | join(" ")
      else $languages | map(text($name)) | join(" · ") end)
