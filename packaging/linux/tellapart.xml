<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tellapart">
    <comment>Tellapart project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="tellapart"/>
    <glob pattern="*.tellapart"/>
  </mime-type>
</mime-info>
