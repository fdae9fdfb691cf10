<?php
$conf['title'] = 'Office wiki';
$conf['start'] = 'onboarding_checklist';
$conf['savedir'] = getenv('APP_DATA');
// Without accounts, everyone may edit and nobody may administer.
$conf['useacl'] = 0;
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
